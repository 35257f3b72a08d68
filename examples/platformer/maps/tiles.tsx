<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="72" columns="8">
 <image source="../images/tiles.png" width="128" height="144"/>
 <tile id="32">
  <properties>
   <property name="collision" value="one-way"/>
  </properties>
 </tile>
</tileset>
