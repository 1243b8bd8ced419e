# Follows the dependencies in pyproject.toml, and a test keeps the two in step.
name: fewer-dimensions
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - charset-normalizer>=3.4
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - joblib>=1.3
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - markdown-it-py>=3
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4.1
  - narwhals>=2.0
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=10
  - polib>=1.2
  - psutil>=5.9
  - pytest-timeout>=2.3
  - pytest-xdist>=3.6
  - scikit-learn>=1.6.1
  - scipy>=1.16.3
  - sympy>=1.14
  - traitlets>=5.7.1
  - pip
  - pip:
      - koreanize-matplotlib>=0.1.1
      - latex2mathml>=3.77
      - python-calamine>=0.9
      - textalloc>=1.2.4
      - --editable .
