{health: {hp: $(hp: 2)}, children: {tail: {chase: parent}}}
