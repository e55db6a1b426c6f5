# Reasons that recur in any category, as people put them. A language model wrote these.
# A reason that is not here is still found, and is named in a respondent's own words.
likes:
  Good value: [the price is reasonable, it's affordable, it's cheap, it's great value for money, it's a good deal, it fits my budget, the discount is tempting, the price is lower than I expected, it's cheaper than I thought]
  Convenient: [it sounds very convenient, it would save me time, it saves a lot of hassle, it's quick and handy, having it delivered is a big plus]
  Easy to use: [it's easy to use, the instructions are simple, it was easy to set up]
  Works well: [it works really well, it seems effective, the results sound impressive, it does what it promises]
  Good quality: [the quality is excellent, it seems well made and durable, it's a premium product]
  Tastes good: [it tastes delicious, the flavor is great, the food was excellent, it's fresh and tasty]
  Looks good: [the design is beautiful, the visuals are striking, it looks sleek and stylish]
  New and different: [it's innovative, the concept is unique and original, the cutting-edge technology is intriguing, it's something new to try]
  Fun: [it's funny, the humor made me laugh, it's entertaining and amusing, it sounds like fun]
  Touching: [the message is heartwarming, the story really resonates with me, it's relatable and touching]
  Healthy or gentle: [it's good for my health, it's gentle and safe, I like the natural ingredients, it encourages healthy habits]
  Good for the planet: [it's eco-friendly, I like that it's sustainable, it reduces waste]
  Fits their needs: [it fits my lifestyle, it's exactly what I need, it aligns with my interests, it's perfect for someone like me, it would solve a problem I have, I've been looking for something like this, I've been looking for a product that doesn't cause problems]
  Trusted: [it's a brand I trust, the company has a good reputation, it's backed by experts]
  Choice and flexibility: [there's a great variety of options, I like that I can customize it, the flexibility is a plus]
  Good service: [the service was excellent, the staff were friendly and helpful, they were kind and attentive]
  Nice atmosphere: [the atmosphere was lovely, the place is cozy and pleasant]
objections:
  Too expensive: [it's too expensive, the price is too high, I can't afford it, it's a bit pricey for my budget, it's overpriced, it's not worth the money, it costs far too much, I wouldn't pay that much for it, money is tight for me, the price is higher than I expected]
  Doubts the claim: [I doubt it really works, I'm skeptical of the claims, it sounds too good to be true, it seems like a marketing gimmick, I don't believe it]
  Wants to know more: [I'd need more information, I'd want to see reviews first, I'd need to know more details before deciding, I'd have to do more research]
  No need for it: [I don't need this, I have no use for it, it doesn't fit my lifestyle, I'm not really into that kind of thing, I don't usually buy this kind of product]
  Happy with what they have: [I'll stick with my usual brand, I'm happy with what I already use, I see no reason to switch]
  Would rather spend on other things: [I'd rather spend my money on other things, I prefer to spend my money on my hobbies, I have other priorities for my money]
  Impractical: [it doesn't seem practical, it's unrealistic for everyday life, I'd worry about the practicality]
  Too much effort: [it's too complicated, it's hard to use, it sounds like a hassle, the setup was confusing]
  Safety worries: [I worry that it isn't safe, I'm concerned about side effects, the chemicals could be harmful]
  Privacy worries: [I'm worried about my privacy, it feels intrusive, I don't want it tracking my data]
  Bad taste or smell: [it would taste awful, the smell is off-putting, the flavor sounds disgusting, the food was bland]
  Poor quality: [the quality is poor, it feels flimsy, it broke and stopped working]
  Unattractive: [it looks ugly, I don't like the design]
  Nothing new: [it's nothing new, it's just like all the others, it's generic and unoriginal]
  Wasteful: [it's bad for the environment, there's too much plastic waste]
  No commitment wanted: [I don't want another subscription, I don't like being locked into monthly payments]
  Unfamiliar: [I've never heard of it, I'm not familiar with it, I've never tried it]
  Poor service: [the service was terrible, the staff were rude, nobody helped us]
  Too slow: [we had to wait too long, it takes far too long, it was very slow]
  Too noisy: [it was too loud, the noise is annoying]
# What says yes, no or maybe, and gives no reason.
verdicts:
  - I would buy it
  - I'd definitely give it a try
  - I'm very likely to purchase this product
  - I'd probably consider buying one
  - I might check it out
  - I'm interested in it
  - I'd be tempted to try it
  - I'd be curious to learn more about it
  - I love it
  - I like it
  - it sounds like a great idea
  - it sounds appealing
  - it definitely caught my attention
  - it was great
  - I'd recommend it
  - we will be back
  - I'm not sure
  - it's okay
  - I wouldn't buy it
  - I'm not likely to purchase this product
  - I'm not interested
  - it doesn't convince me to buy one
  - it doesn't really appeal to me
  - I wouldn't rush out to buy it
  - I'd pass on this one
  - I don't like it
  - it was terrible
  - I was disappointed
  - we won't be back
  - thank you
  - to be honest
  - I've heard of it
  - I've tried similar products before
