<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="Ash &amp; Aegis" tilewidth="32" tileheight="32" tilecount="36" columns="9">
 <image source="aegis.png" width="288" height="128"/>
 <tile id="0">
  <properties>
   <property name="terrain" value="ground"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="terrain" value="floor"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="terrain" value="road"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="terrain" value="growth"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="terrain" value="rubble"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="terrain" value="scrub"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="terrain" value="water"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="terrain" value="wall"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="terrain" value="low-wall"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="terrain" value="sandbags"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="terrain" value="crates"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="terrain" value="barrels"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="terrain" value="boulder"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="terrain" value="window"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="terrain" value="door"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="terrain" value="open-door"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="terrain" value="rock"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="terrain" value="building"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="terrain" value="container"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="terrain" value="tank"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="terrain" value="wreck"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="terrain" value="machinery"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="terrain" value="fence"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="height" type="float" value="6"/>
   <property name="terrain" value="wall"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="height" type="float" value="6"/>
   <property name="terrain" value="building"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="height" type="float" value="9"/>
   <property name="terrain" value="building"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="height" type="float" value="8"/>
   <property name="terrain" value="rock"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="elevation" type="float" value="0"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="elevation" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="elevation" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="elevation" type="float" value="1.5"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="elevation" type="float" value="2"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="elevation" type="float" value="2.5"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="elevation" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="elevation" type="float" value="4"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="elevation" type="float" value="5"/>
  </properties>
 </tile>
</tileset>
