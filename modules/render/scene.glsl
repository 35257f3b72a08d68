// What every shader of a lit picture knows. `scene_block` in lighting.h mirrors it. A game's own shader may follow
// these lines, so all of their names start with dio_.
layout(std140) uniform dio_scene {
    mat4 dio_cascades[3]; // from the world to the sun's parts of the shadow atlas
    vec4 dio_cascade_ends;
    vec4 dio_cascade_texels; // their sizes in the world
    vec4 dio_eye;            // its place; or with w = 0, the way to it
    vec4 dio_depth;          // a plane that gives a point's distance in front of the eye
    vec4 dio_above, dio_below;
    vec4 dio_sun_way; // to the sun; w is the softness of its shadows
    vec4 dio_sun_color;
    vec4 dio_fog_color;
    vec4 dio_fog_range; // where it starts, and one over its depth
};
