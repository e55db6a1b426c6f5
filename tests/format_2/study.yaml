concepts:
- name: Level 0
  text: merit 0
- name: Level 2
  text: merit 2
- name: Level 4
  text: merit 4
- name: Level 6
  text: merit 6
- name: Level 8
  text: merit 8
panel:
  size: 3
samples: 1
model: openai:gpt-6-luna
methods:
- ssr
- flr
- dlr
benchmark: Level 4
calibration: calibration.json
