format: jb-book
root: book/preface
parts:
  - caption: Before you begin
    chapters:
      - file: notebooks/0a-one-word
      - file: notebooks/0b-primer
      - file: book/notation
  - caption: "Part 1: Similarity in context"
    numbered: 1
    chapters:
      - file: notebooks/1a-bilingual-topics
      - file: notebooks/1b-similarity-in-context
      - file: notebooks/1c-comparable-text
      - file: notebooks/1d-beyond-topics
  - caption: "Part 2: NASARI"
    numbered: 1
    chapters:
      - file: notebooks/2a-sense-vectors
      - file: notebooks/2b-wikipedia-senses
      - file: notebooks/2c-across-languages
      - file: notebooks/2d-choosing-senses
      - file: notebooks/2e-organising-senses
  - caption: "Part 3: Sense induction"
    numbered: 1
    chapters:
      - file: notebooks/3a-sense-induction
      - file: notebooks/3b-semeval-senses
      - file: notebooks/3c-better-senses
  - caption: "Part 4: DeMa-BWE"
    numbered: 1
    chapters:
      - file: notebooks/4a-density-matching
      - file: notebooks/4b-alignment-in-seconds
      - file: notebooks/4c-aligners-on-trial
  - caption: "Part 5: Encoders and change"
    numbered: 1
    chapters:
      - file: notebooks/5a-words-in-context
      - file: notebooks/5b-senses-from-an-encoder
      - file: notebooks/5c-semantic-change
  - caption: Finale
    numbered: 1
    chapters:
      - file: notebooks/6a-head-to-head
  - caption: Manual
    chapters:
      - file: book/manual/index
      - file: book/manual/topics
      - file: book/manual/senses
      - file: book/manual/induce
      - file: book/manual/align
      - file: book/manual/change
      - file: book/manual/datasets
      - file: book/manual/formats
  - caption: Reference
    chapters:
      - file: notebooks/scoreboard
      - file: notebooks/teaching
      - file: book/api
        sections:
          - file: book/api/topics
          - file: book/api/nasari
          - file: book/api/induction
          - file: book/api/alignment
          - file: book/api/encoders
          - file: book/api/common
      - file: book/running
      - file: book/data
      - file: book/bibliography
