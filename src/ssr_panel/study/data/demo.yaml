title: Three toothpaste concepts
concepts:
  - name: Gentle White
    text: A toothpaste that whitens teeth in seven days with no sensitivity. $4.99 for 4 oz.
  - name: Biome Luxe
    text: A luxury probiotic toothpaste with gold flakes, sold by subscription only. $39 a tube.
  - name: Ocean Catch
    text: A sardine-flavored toothpaste that leaves a lasting fishy smell. $12 for 2 oz.
panel:
  size: 8
