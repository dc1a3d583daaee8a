format: jb-book
root: book/intro
parts:
  - caption: "Part I: the core"
    chapters:
      - file: book/01-sigmoid
      - file: book/02-surface
      - file: book/03-descent
      - file: book/04-perceptron
      - file: book/05-sgd
  - caption: "Part II: going further"
    chapters:
      - file: book/06-cross-entropy
      - file: book/07-penalty
      - file: book/08-features
      - file: book/09-judging
      - file: book/10-spam
      - file: book/11-newton
      - file: book/12-softmax
  - caption: "Part III: answering questions with it"
    chapters:
      - file: book/13-effects
      - file: book/14-uncertainty
      - file: book/15-checking
      - file: book/16-analysis
  - caption: Appendices
    chapters:
      - file: book/refresher
      - file: book/glossary
      - file: book/credits
      - file: book/teaching
      - file: book/worksheets
