# R, rpy2 and the reference packages. tests/run.py builds this environment.
# UncertainInterval 0.7.0 is a CRAN package that conda-forge does not carry; its imports are listed here.
name: pybridge
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14 # this and R 4.5 are the newest for which conda-forge builds rpy2
  - pip
  - rpy2
  - r-base=4.5
  - r-psych
  - r-lme4
  - r-proc
  - r-hmisc
  - r-irr
  - r-jsonlite
  - r-car
  - r-mass
  - r-nloptr
  - r-reshape2
  - r-shiny
  - r-zoo
  - r-survival
  - r-haven
  - r-epir
  - r-rms
  - r-desctools
  - r-reticulate
