# `make book` and `make test` create .venv/ from this file. The pip route reads its `==` pins too,
# so both routes compute with the same versions. Book and test tools come from pyproject.toml.
name: lexsem
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - gensim==4.4.0
  - matplotlib-base==3.11.2
  - nltk==3.10.3
  - numba==0.68.0
  - numpy==2.5.4
  - pandas==3.0.6
  - pytorch-cpu==2.13.0
  - scikit-learn==1.9.1
  - scipy==1.18.1
  - spacy==3.8.16
  - wordfreq==3.1.1
  # Data. On Arm only an old nltk_data exists, so it is not pinned; lexsem fetches what it lacks.
  - nltk_data
  - spacy-model-en_core_web_lg=3.8
  - spacy-model-es_core_news_md=3.8
  - spacy-model-it_core_news_md=3.8
  - spacy-model-nl_core_news_md=3.8
