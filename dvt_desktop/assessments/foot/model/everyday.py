"""Words that an uneventful foot check uses, beyond the keywords that give its labels.

A word that is missing here costs the physician a look at the note. A word that is wrongly here can
hide a danger, so none may describe a sick foot, even together with others: no colour, and nothing
like "open", "off", "gone" or "water".
"""

import re
from functools import lru_cache

_GRAMMAR = """about after before always never often usually sometimes occasional occasionally once
    twice so such then too my me our us your you him own itself himself herself who what how why
    would must am m ve re no more most much many little lot another here just even already ever
    least further ongoing usual current recent since unchanged stable etc non self per get got make
    made take taken took give given gave keep put go come came see saw know known think want like
    try use continue remain include provide receive offer agree explain understand understood
    understanding aware ask answer question mention describe note document record bring brought"""
_THE_VISIT = """attend present visit appointment review recheck repeat recall follow followup f/u fu
    rtc return due next last previous prior past day daily week month monthly year annually yr mo wk
    morning evening night nightly time date clinic practice gp pcp doctor nurse physician podiatry
    podiatrist chiropody chiropodist service team protection community primary assess inspect
    examine evaluation screened test plan impression imp summary diagnosis dx history hpi pmh pmhx
    ros subjective cc reason complaint concern problem issue symptom asymptomatic risk category
    class classification stratification iwgdf nice ada guideline protocol form template male female
    man woman lady gentleman yo y/o mr mrs ms dr wife husband daughter son partner carer family home
    work live retired consent verbal written sign signed chaperone remove removed comment remark
    none nothing anything thing happy pleased satisfactory reassure reassuring reassurance benign
    uneventful comfortable alert oriented afebrile distress pleasant need january february march
    april june july august september october november december jan feb mar apr jun jul aug sep sept
    oct nov dec six seven eight nine twelve half code item chief treat treatment injection n o p pe
    px a/p s/o system illness medical social sh fh bloods book doing young elderly"""
_SELF_CARE = """advice leaflet handout information booklet education teach taught importance
    important reinforce emphasise emphasize avoid barefoot wear wore worn fit fitting fitted
    suitable sensible supportive proper trainer sneaker slipper sandal boot lace cushion cushioned
    wide insert orthosis orthoses custom cotton wash bathe emollient cream lotion urea apply trim
    clip file pare pumice straight mirror seek reach contact call promptly develop notice occur
    arise help exercise diet lifestyle smoke smoker nonsmoker cessation alcohol sport swim gym"""
_DIABETES = """diabetes mellitus type t dm tdm iddm niddm hba c hb glucose sugar glycaemic glycemic
    control controlled manage management complication insulin gliclazide glipizide aspirin
    medication med tablet dose mg mmol mol kg bmi bpm hr egfr acr lipid cholesterol hypertension htn
    lab flu vaccine vaccination immunisation immunization gabapentin pregabalin duloxetine"""
_MINOR_FINDINGS = """ball border edge margin outer inner top bottom underside underneath beneath
    behind front back near little middle pad fat cleft fold tuft crease web digital phalanx proximal
    ray mtpj pip dip pipj dipj ipj navicular styloid tarsal subtalar dorsally plantarly medially
    laterally diffuse scattered localised localized superficially minor tiny thin hard rough early
    flat flexible rigid neutral valgus varus pronation pronated supinated growth grow bony osseous
    structurally anatomy anatomical architecture contour posture mobility mobile even tidy neat
    cared maintained nourished elastic elasticity cutaneous tissue rom unaided independent
    independently steady stick cane glove pattern inversion eversion formation itch itchy burning
    terbinafine clotrimazole antifungal topical"""
_WORDS = frozenset(" ".join((_GRAMMAR, _THE_VISIT, _SELF_CARE, _DIABETES, _MINOR_FINDINGS)).split())
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ly")
_LONG_TERM_DRUG = re.compile(r"\w+(?:formin|gliptin|gliflozin|glutide|statin|pril|sartan|dipine)")


@lru_cache(maxsize=50_000)
def is_everyday(word: str) -> bool:
    stems = {word.removesuffix(ending) for ending in _ENDINGS} | {re.sub("ing$", "e", word)}
    return not _WORDS.isdisjoint(stems) or bool(_LONG_TERM_DRUG.fullmatch(word))
