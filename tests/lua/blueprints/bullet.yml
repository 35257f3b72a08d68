{health: {hp: $(hp: 3)}, chase: {target: $(target: null)}, children: {trail: {}}}
