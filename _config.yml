title: Word Meaning Across Senses and Languages
author: The lexsem authors
copyright: "2026"
only_build_toc_files: false
exclude_patterns:
  [".*", _build, data, lib, scripts, tests, "*.md", "*.py", "**.ipynb_checkpoints", "notebooks/*.py"]

execute:
  execute_notebooks: force
  timeout: 900
  allow_errors: false
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

bibtex_bibfiles: [book/references.bib]

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions: [sphinx_exercise, sphinx-mathjax-offline]
  config:
    bibtex_reference_style: author_year
    html_static_path: [book/_static]
    html_css_files: [book.css]
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
