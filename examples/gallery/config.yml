graphics: {fsaa: 4x}
