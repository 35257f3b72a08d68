<?xml version="1.0" encoding="UTF-8"?>
<tileset name="grès" tilewidth="16" tileheight="16">
  <image source="rock.svg" width="32" height="16"/>
</tileset>
