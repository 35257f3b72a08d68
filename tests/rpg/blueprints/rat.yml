actor::Ally: {side: vermin, enemies: [folk]}
actor::Health: {hp: 20, max: 20}
inventory::Container: {coins: 3}
