"""Synthetic text exports."""
# ruff: noqa: W291

NBIB = """
PMID- 101
OWN - NLM
STAT- MEDLINE
LR  - 20210304
IS  - 1111-2222 (Electronic)
IS  - 3333-444X (Linking)
DP  - 2019 Sep-Oct
TI  - Betahistine for Ménière's disease: a title long enough to be wrapped onto a 
      second line.
LID - S01 [pii]
LID - 10.1/first [doi]
AB  - BACKGROUND: Vertigo is common. COPD: not the subject. MAIN RESULTS: Attacks fell 
      (RR: 0.8). AUTHORS' CONCLUSIONS: It may help.
AU  - Example AB
CN  - The Vertigo Group
SI  - ClinicalTrials.gov/NCT00000001
PT  - Journal Article
PT  - Randomized Controlled Trial
TA  - J Test
RN  - X32KK4201D (Betahistine)
RN  - 0 (2-(pyridyl)ethylamine)
RIN - J Test. 2021 Mar;12(3):45. doi: 10.1/a-notice-with-a-long-address. PMID: 
      103
MH  - Betahistine/adverse effects/*therapeutic use
MH  - Humans
SO  - J Test. 2019 Sep-Oct;1(2):3.

PMID- 102
STAT- Publisher
DP  - 2020
TI  - A second record.
SO  - J Test. 2020.
"""

RIS = """Record #1 of 2
Provider: Someone

TY  -  JOUR
AN  -  CN-00000001
A1  -  Example, Ann B.
T1  -  Betahistine for Ménière's disease
JA  -  J Test
PY  -  2019///
C3  -  PUBMED 101,EMBASE 555
KW  -  *Vertigo
Dizziness
DO  -  https://doi.org/10.1/first
N2  -  METHODS: A trial that is
wrapped. RESULTS: It helped.
ER  -

Record #2 of 2
TY  - JOUR
TI  - A second record
AN  - 102
DP  - NLM
ER  - 
"""
