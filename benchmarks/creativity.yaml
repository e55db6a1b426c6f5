# Written by a language model, for the survey of app ideas. The labels are that survey's.
labels: [Very uncreative, Somewhat uncreative, Neither uncreative nor creative, Somewhat creative, Very creative]
anchors:
  - [It's not creative at all., It's not very creative., It's moderately creative., It's quite creative., It's extremely creative.]
  - [It's a terrible idea., It's a weak idea., It's an okay idea., It's a good idea., It's a brilliant idea.]
  - [I find it utterly boring., I find it rather dull., I find it mildly interesting., I find it clever., I find it ingenious and exciting.]
  - [I see no innovation here whatsoever., I see little innovation here., I see some innovation here., I find it innovative., I find it groundbreaking.]
  - [I'm not impressed in the least., I'm not very impressed., I'm somewhat impressed., I'm impressed., I'm hugely impressed and I love it.]
  - [It's completely unoriginal., It's not that original., It has a small new twist., It's a fresh idea., It's wonderfully original.]
