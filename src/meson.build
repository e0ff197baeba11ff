# Each folder names only its own dependencies, so a stray include fails the build.
subdir('model')
subdir('formats')
subdir('analysis')
subdir('source')
subdir('render')
subdir('cli')
subdir('ui')
