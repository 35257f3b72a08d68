# `size` is a part of the belt's radius.
template:
  rotation: {z: $(angle)}
  motion: {spin: {z: $(speed)}}
  children:
    stone:
      position: [$(radius), 0]
      sprite: {image: images/rock.png, size: [$(size)], color: $(color)}
