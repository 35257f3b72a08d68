trigger-region: {shape: "$(shape)", mask: [hero], enter-event: {type: fell, to: other}}
