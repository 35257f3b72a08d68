# The shape of each kind of file, as JSON Schema with four keywords more, which json_schema.c translates:
#
#   is:       a rule of this file, a declared type, or a list of words
#   types:    `type`, as words between spaces
#   expected: a string may only be a parameter; this says what is wanted in its place
#   keys:     all the keys of a map, in any spelling. Each item is a map of keys, where `+?name` is `name` and `+name`;
#             the name of such a map here, whose keys get their aliases; or a set that comes from reflection.

files:
  game: {title: A Diorama game, is: game}
  scene: {title: A Diorama scene, is: whole-file}
  blueprint:
    title: A Diorama blueprint
    if: {types: array}
    then: {is: steps}
    else:
      if:
        not: {propertyNames: {enum: [$schema, comment, template, game]}}
        properties: {$schema: true, comment: true}
        additionalProperties: {types: object, required: [aspects]}
      then: {is: catalogue}
      else: {is: whole-file}
  catalogue: {title: A Diorama catalogue, is: catalogue}
  declarations: {title: Diorama declarations, is: declarations}

game:
  types: object null
  keys:
    - +?game: {is: game, description: "The game's settings, and the blueprint of the root entity."}
    - blueprint-keys
    - settings
whole-file:
  types: object null string
  expected: a blueprint
  keys:
    - template: {is: whole-file, description: The blueprint.}
    - blueprint-keys
    - scene-keys
    - state-keys
    - loose-components
catalogue:
  types: object null
  properties: {$schema: {types: string}, comment: {if: {types: object}, then: {is: entry}}}
  propertyNames: {pattern: "^[^/#@]+$"}
  additionalProperties: {is: entry}
entry: {types: object null, keys: [blueprint-keys, entry-keys, state-keys, loose-components]}
node: {types: object null string, keys: [blueprint-keys, loose-components]}
state: {types: object null string, keys: [blueprint-keys, state-keys, loose-components]}

text: {types: string number boolean}
names: {types: string number boolean array null, items: {is: text}}
nothing: {types: "null string", expected: no value after a key that removes}

blueprint-keys:
  +?import: {is: names, description: "Blueprints to build on, of which the last wins."}
  +?components: {is: components, description: The entity's components.}
  -components: {is: component-names}
  +?children: {is: children, description: "The entities under this one: a map of names to nodes, or paths."}
  -children: {is: names}
  +?states: {is: states, description: Layers of which the entity has one at a time.}
  -states: {is: names}
  default-state: {types: string number boolean null, description: The state that the entity starts in.}
  -default-state: {is: nothing}
  +?threads: {is: threads, description: "Steps that run over time: a list, a map of names to lists, or paths."}
  -threads: {is: names}
  +?triggers: {is: triggers, description: "What events do: a map of events to states, or a list of triggers."}
  -triggers: {is: names}
  type:
    is: text
    examples: [entity, group, template]
    description: "`entity`, `group` or `template`. Any other word is the blueprint's kind."
  source: {is: text, description: The blueprint that a template node instantiates.}
  instances:
    description: A template node's instances, each with its parameters.
    types: object array null string
    expected: a map of names to parameters, or a list of parameters
    items: {is: instance}
    additionalProperties: {is: instance}
  +?defaults: {is: components, description: Components for each member of a group.}
  was: {is: names, description: "Former names or ids, for old saves."}
  display-name: {is: std.string, description: The name that players see.}
  -display-name: {is: nothing}
  comment: {description: Ignored.}
scene-keys:
  +?scene: {is: children, description: The scene's nodes.}
  -scene: {is: names}
entry-keys:
  alias: {is: names, description: Other names that find this entry.}
state-keys:
  +?add: {is: components, description: Components that the entity has while it is in this state.}
  +?remove: {is: component-names, description: Components that it lacks while it is in this state.}
  +?persist: {is: components, description: Components that stay when it leaves this state.}
  +?exit: {is: steps, description: Steps to run when it leaves this state.}

component-map: {types: object, keys: components}
component-names:
  if: {types: array null}
  then: {items: {is: component-name}}
  else: {is: component-name}
components:
  if: {types: object}
  then: {is: component-map}
  else:
    if: {types: array null}
    then:
      items:
        if: {types: object}
        then: {anyOf: [is: component-map, is: fields-beside]}
        else: {is: component-name}
    else: {is: component-name}

children:
  types: object array string null
  items: {is: children}
  patternProperties: {"^-[^.0-9]": {is: nothing}}
  additionalProperties: {is: node}
instance:
  types: object null string
  expected: a map of parameters
  properties:
    components: {is: components, description: Components above those of the source.}
    +components: {is: components}
    aspects: {is: components}
    children: {is: children, description: Children above those of the source.}
    +children: {is: children}
    was: {is: names, description: "Former names or ids, for old saves."}
states:
  types: object array string number boolean null
  items: {anyOf: [is: state, {types: object, maxProperties: 1, additionalProperties: {is: state}}]}
  additionalProperties: {is: state}

threads:
  types: object array string null
  items: {is: steps}
  additionalProperties: {is: steps}
steps:
  types: object array string null
  items: {is: steps}
  keys:
    - steps
    - do: {is: steps, description: The steps under a condition or a loop.}
      else: {is: steps, description: "The steps for when `if` does not hold."}
      "on": {types: string null, description: The entity that the step acts on.}
      comment: {description: Ignored.}
built-in-steps:
  wait: {description: "Waits for a time, or for {event: NAME}.", types: number string object}
  set: {description: Writes properties., types: object string, expected: a map of properties to values}
  increase: {description: Adds to properties., types: object string, expected: a map of properties to amounts}
  tween:
    description: Moves a property over time, and waits for it.
    types: object string
    expected: a tween
    keys:
      property: {is: text, description: Such as transform.position.x.}
      from: {description: "The value to start at, if not the present one."}
      to: {description: The value to end at.}
      by: {description: How far to move.}
      time: {types: number string, description: How long it takes.}
      ease: {anyOf: [is: std.easing, {types: string, pattern: "^="}], description: How the speed changes on the way.}
  send: {description: "Sends an event: its type, or {type, to} with its data.", types: string object}
  state: {description: Enters a state.}
  attach: {description: Lays a blueprint on the entity.}
  detach: {description: Takes an attached blueprint off.}
  spawn: {description: Makes an entity from a blueprint.}
  destroy: {description: Destroys an entity., types: string null}
  scene: {description: Changes the scene.}
  save: {description: "Saves the game in a slot: its name, or {slot, about, entity}."}
  load: {description: Loads a slot.}
  call: {description: "Calls a script's function, as in door.lua#creak."}
  if: {is: text, description: "A Lua expression, which chooses between `do` and `else`."}
  while: {is: text, description: "Repeats `do` while this Lua expression holds."}
  repeat: {types: integer string, minimum: 0, examples: [forever], description: "How often to run `do`."}
  label: {is: text, description: Where a saved thread goes on if its steps have changed.}
  start: {description: Starts another of the entity's threads.}
  stop: {description: Stops one of the entity's threads.}
  quit: {description: "With yes, ends the game."}
triggers:
  types: object array null string
  expected: a map of events to states, or a list of triggers
  items: {is: trigger, types: object string, expected: a trigger}
  additionalProperties: {is: trigger}
trigger:
  items: {is: steps}
  keys:
    "on": {description: The event.}
    if: {is: text, description: "A Lua expression over `entity` and `event`."}
    state: {types: string number boolean null, description: The state to enter.}
    +?do: {is: steps, description: Steps to start.}

declarations:
  types: object array null
  items: {is: declarations}
  keys: [{$schema: {types: string}}, declarations]
named: {types: object, not: {propertyNames: {not: {pattern: "^[nN][aA][mM][eE]$"}}}}
component-declaration: {is: named, description: Data that an entity may have.}
type-declaration: {is: named, description: "An enum, a struct, a choice, or an opaque C type."}
message-declaration: {is: named, description: An event and the types of its data.}
systemMessage-declaration: {is: named, description: A message that goes to a system.}
step-declaration: {is: named, description: A step for threads.}
system-declaration: {is: named, description: Code that runs over families of entities.}
service-declaration: {is: named, description: Something outside the world that systems use.}
timelines-declaration: {types: object, description: The order in which systems run.}

declaration-keys:
  name: {is: text, description: "Letter case, `-`, `_`, `::` and a trailing `Component` do not count."}
  was: &was {is: names, description: "Former names, under which old files and saves still load."}
  description: &description {is: text, description: Shown in editors.}
  comment: {is: text}
  displayName: &display-name {is: text, description: The name that editors show.}
  category: {is: text, description: The heading that editors list it under.}
  members: {is: members, description: "Its fields, in order."}
  oneOf: {is: members, description: "Alternatives, of which a value has one."}
  type: {is: type-name, description: "In place of `members`: the component is one value of this type."}
  defaultValue: &default {description: The value where a file gives none.}
  range: &range
    description: "[least, most], with null for no limit."
    types: array
    minItems: 2
    maxItems: 2
    items: {anyOf: [is: std.double, is: std.angle, is: std.duration, types: "null"]}
  attach-to: {is: names, description: The kinds of blueprint that may have it.}
  componentDependencies: {is: names, description: Components that are added with it where they are absent.}
  onAttach: {types: string, pattern: "#", description: "A script's function, as in poison.lua#attach."}
  onDetach: {types: string, pattern: "#", description: "A script's function, as in poison.lua#detach."}
  onChange: {types: string, pattern: "#", description: "A script's function that works out what follows from it."}
  storage: {is: [table, sparse], default: table, description: "`sparse` suits a component that comes and goes often."}
  implicit: {is: std.bool, default: false, description: Where it is absent it reads as its defaults.}
  canSave: &can-save {is: std.bool, default: true, description: Whether saves hold it.}
  canEdit: &can-edit {is: std.bool, default: true, description: Whether editors let it be changed.}
  values:
    description: An enum's values.
    types: array
    minItems: 1
    items:
      types: string number boolean object null
      maxProperties: 1
      additionalProperties:
        types: object
        keys: {was: *was, description: *description, comment: {is: text}, displayName: *display-name}
  include: {is: text, description: The C header that defines it.}
  size: {types: integer, minimum: 1, maximum: 65535, description: "Of an opaque type, in bytes."}
  resource: {is: std.bool, default: false, description: "Its member `ref` names an entry of the scene's resources."}
  source: {types: string, description: The Lua that runs it.}
  families: {types: array object null, description: "Sets of components, each `read` or `write`."}
  messages: {types: array object string null, description: "The messages that it may `send` or `receive`."}
  systemMessages: {types: array object string null, description: The system messages that it may `send` or `receive`.}
  services: {types: array object string null, description: The services that it uses.}
  strategy: {is: [individual, global, parallel], default: individual, description: How it goes through its entities.}
  timeline: {is: [fixed, variable, render, fixedUpdate, variableUpdate], default: fixed, description: When it runs.}
  method: {is: [update, render], description: "`render` puts it on the render timeline."}
  access: {is: names, examples: [structure, world], description: What it may change beyond its families.}
  fixed: {is: names, description: "Systems that run at 60 Hz, in order."}
  variable: {is: names, description: "Systems that run once a frame, in order."}
  render: {is: names, description: "Systems that draw, in order."}
type-name:
  types: string
  examples: [bool, int, float, double, string, vec2, vec3, vec4, angle, duration, color, shape, mesh, event, asset,
             entity, blueprint, any, list<string>, map<int>, optional<float>]
members:
  types: object array null
  items: {is: members, types: object}
  additionalProperties:
    is: member
member:
  if: {types: object}
  else: {is: type-name}
  keys:
    type: {is: type-name, description: The field's type.}
    defaultValue: *default
    range: *range
    was: *was
    description: *description
    displayName: *display-name
    canSave: *can-save
    canEdit: *can-edit
    canClone: {is: std.bool, default: true, description: "Whether a clone has its value, rather than the default."}
    comment: {is: text}
    tooltip: {is: text}
    category: true
    access: true
    collapse: true
    hideInEditor: true
    canNetwork: true
    canModifyDynamic: true
