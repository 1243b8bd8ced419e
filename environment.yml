# Follows the dependencies in pyproject.toml, and a test keeps the two in step.
name: fewer-dimensions
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - ipython>=8.20
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pillow>=10
  - scikit-learn>=1.8
  - scipy>=1.17
  - sympy>=1.14
  - traitlets>=5.14
  - pip
  - pip:
      - --editable .
