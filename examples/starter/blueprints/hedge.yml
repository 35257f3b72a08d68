position: "$(at)"
sprite: {color: "#3f8f5f", size: "$(size)"}
static-body: {shape: {box: "$(size)"}}
