<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flameglass">
    <comment>Flameglass profile</comment>
    <icon name="org.flameglass.Flameglass"/>
    <glob pattern="*.flameglass"/>
    <magic priority="50">
      <match type="string" offset="0" value="{&quot;flameglass&quot;:"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-jlprof">
    <comment>Julia profile</comment>
    <icon name="org.flameglass.Flameglass"/>
    <glob pattern="*.jlprof"/>
    <magic priority="50">
      <match type="string" offset="0" value="JLPROF\x01"/>
    </magic>
  </mime-type>
  <!-- No magic: these begin like any other gzip, JSON or text file. -->
  <mime-type type="application/x-pprof">
    <comment>pprof profile</comment>
    <!-- Without this, the gzip magic wins over *.pb.gz. -->
    <sub-class-of type="application/gzip"/>
    <icon name="org.flameglass.Flameglass"/>
    <glob pattern="*.pb.gz" weight="60"/>
    <glob pattern="*.pprof"/>
  </mime-type>
  <mime-type type="application/x-cpuprofile+json">
    <comment>JavaScript CPU profile</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.flameglass.Flameglass"/>
    <glob pattern="*.cpuprofile"/>
  </mime-type>
  <mime-type type="application/x-speedscope+json">
    <comment>speedscope profile</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.flameglass.Flameglass"/>
    <glob pattern="*.speedscope.json" weight="60"/>
  </mime-type>
  <mime-type type="text/x-folded-stacks">
    <comment>Folded stacks</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.flameglass.Flameglass"/>
    <glob pattern="*.folded"/>
  </mime-type>
</mime-info>
