<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="flameglass">
  <schema id="org.flameglass.Flameglass" path="/org/flameglass/Flameglass/">
    <key name="window-width" type="i">
      <range min="0" max="32767"/>
      <default>1360</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="32767"/>
      <default>820</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="sidebar-width" type="i">
      <range min="0" max="32767"/>
      <default>400</default>
      <summary>Width of the side panels</summary>
      <description>Until it is set, a share of the window is used.</description>
    </key>
    <key name="details-height" type="i">
      <range min="0" max="32767"/>
      <default>160</default>
      <summary>Height of the details under the graph</summary>
      <description>Until it is set, a share of the window is used.</description>
    </key>
    <key name="sidebar" type="b">
      <default>true</default>
      <summary>Whether the side panels show</summary>
    </key>
    <key name="details" type="b">
      <default>true</default>
      <summary>Whether a selection opens its details under the graph</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="default"/>
        <choice value="force-light"/>
        <choice value="force-dark"/>
      </choices>
      <default>'default'</default>
      <summary>Light or dark colors, or those of the system</summary>
    </key>
    <key name="reload-on-change" type="b">
      <default>true</default>
      <summary>Whether a file is read again when it changes on disk</summary>
    </key>
    <key name="overview" type="b">
      <default>true</default>
      <summary>Whether the overview shows above the graph</summary>
    </key>
    <key name="icicle" type="b">
      <default>false</default>
      <summary>Whether the graph hangs from the top</summary>
    </key>
    <key name="color" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="module"/>
        <choice value="file"/>
        <choice value="function"/>
        <choice value="flags"/>
        <choice value="self"/>
        <choice value="difference"/>
      </choices>
      <default>'auto'</default>
      <summary>What the color of a frame shows</summary>
      <description>With “auto”, the choice depends on the profile.</description>
    </key>
    <key name="labels" type="s">
      <choices>
        <choice value="none"/>
        <choice value="name"/>
        <choice value="signature"/>
      </choices>
      <default>'name'</default>
      <summary>Text inside the frames of the graph</summary>
    </key>
    <key name="last-capture" type="(ssub)">
      <default>('url', '', 10, false)</default>
      <summary>What “Open URL” was last asked for</summary>
      <description>The kind of profile, the address without its user and password, the seconds to record for, and whether to start and stop by hand.</description>
    </key>
    <key name="export-format" type="s">
      <choices>
        <choice value="png"/>
        <choice value="svg"/>
        <choice value="pdf"/>
        <choice value="html"/>
        <choice value="markdown"/>
        <choice value="flameglass"/>
        <choice value="folded"/>
        <choice value="pprof"/>
        <choice value="speedscope"/>
      </choices>
      <default>'png'</default>
      <summary>Format of exports</summary>
    </key>
    <key name="export-size" type="s">
      <choices>
        <choice value="blog"/>
        <choice value="slide"/>
        <choice value="custom"/>
      </choices>
      <default>'blog'</default>
      <summary>Size of exported images</summary>
    </key>
    <key name="export-width" type="i">
      <range min="200" max="8000"/>
      <default>1200</default>
      <summary>Custom width of exported images</summary>
    </key>
    <key name="export-scale" type="d">
      <range min="0.5" max="4"/>
      <default>2</default>
      <summary>Magnification of exported images</summary>
    </key>
    <key name="export-theme" type="s">
      <choices>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'light'</default>
      <summary>Colors of exported images</summary>
    </key>
    <key name="export-transparent" type="b">
      <default>false</default>
      <summary>Whether exported images have no background</summary>
    </key>
    <key name="export-legend" type="b">
      <default>true</default>
      <summary>Whether exported graphs have a legend</summary>
    </key>
    <key name="export-axis" type="b">
      <default>true</default>
      <summary>Whether exported graphs have an axis</summary>
    </key>
    <key name="editor" type="s">
      <default>''</default>
      <summary>Command that opens a source file</summary>
      <description>It may hold {file} and {line}. If it is empty, JULIA_EDITOR, VISUAL, EDITOR and the default text editor are tried in turn.</description>
    </key>
    <key name="source-paths" type="a(ss)">
      <default>[]</default>
      <summary>Where to find source files</summary>
      <description>Pairs of the start of a path in a profile and the local path that takes its place, tried in order. “.” is the start of every relative path.</description>
    </key>
    <key name="my-code" type="a{sas}">
      <default>{}</default>
      <summary>What counts as my code in each project</summary>
      <description>Maps a project’s folder or name to the options --mine, --also-mine and --not-mine with their patterns.</description>
    </key>
  </schema>
</schemalist>
