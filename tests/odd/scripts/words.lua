return [[
déjà
vu]]
