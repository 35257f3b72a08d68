{+health: {max: $(max: 30)}, +bag: {+items: [hat]}, children: {brim: {}}}
