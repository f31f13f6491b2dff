# conda env create -f environment.yml && conda activate outlierlab
name: outlierlab
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - pip: [-r requirements.txt]
