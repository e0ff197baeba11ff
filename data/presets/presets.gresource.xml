<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flameglass/Flameglass/presets">
    <file>cpp.json</file>
    <file>go.json</file>
    <file>julia.json</file>
    <file>node.json</file>
    <file>rayon.json</file>
  </gresource>
</gresources>
