# Run this with:  ssr run study.yaml
# Only `concepts` is required. Paths are relative to this file.

title: Whitening toothpaste
# context: Sold beside brands that cost $3 to $7.  # text or an image, shown before every concept

concepts:  # or the path of a table, of a folder of slides, or of a PDF
  - name: Gentle White  # your label: respondents see only the text and the image
    text: A toothpaste that whitens in seven days with no sensitivity. $4.99 for 4 oz.
    # image: slides/gentle.png  # needs a model that reads images
  - name: Night Repair
    text: A toothpaste that rebuilds enamel overnight. $8.99 for 3 oz.
    # prices: [$4.99, $8.99]  # asks once for each; write {price} in the text
# benchmark: Gentle White  # the concept to beat

questions:
  - purchase_intent
  # - name: taste
  #   text: How much do you think you would like the taste?
  #   scale: liking

panel:
  size: 20  # US adults; use about 200 for a decision
  seed: 1
  # filter: {gender: woman, age: 25-44}
  # audience: buys whitening toothpaste  # told to every persona, not screened for
  # file: customers.csv  # your own personas, one a row

# The default model runs on this machine and gives only a preview. With OPENAI_API_KEY set:
# model: openai:gpt-6-luna
