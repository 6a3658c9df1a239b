- id: groom-check
  name: groom check
  description: Shows the facts and links that a commit changes in the wiki. Needs groom on the PATH.
  entry: groom check --staged
  language: system
  pass_filenames: false
  always_run: true
  verbose: true
