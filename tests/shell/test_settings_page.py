from decimal import Decimal

from dvt_desktop.core.d_dimer import Laboratory, Unit
from dvt_desktop.system.settings import load_settings, settings_file
from tests.assessments.dvt.patients import WELLS_0
from tests.driving import click, press, shown, write


def settings_page(window):
    window.turn_to("settings")
    return window.pages["settings"]


def test_the_laboratorys_limit_reaches_the_open_consultation_and_its_decision(window):
    press(WELLS_0)
    d_dimer = window.view.page.form.fields["d_dimer"]
    d_dimer.unit.set_value(Unit.NG_FEU)
    write(d_dimer.box, "450")
    click(window, "Sample drawn after an anticoagulant dose?: No")
    click(window, "Follow the advice")
    page = settings_page(window)
    page.unit.set_value(Unit.MG_FEU)
    write(page.limit, "0,4")
    window.turn_to("dvt")
    assert load_settings().clinic.laboratory == Laboratory(Unit.MG_FEU, Decimal("0.4"))
    assert d_dimer.unit.value() is Unit.NG_FEU
    assert "Ultrasound within 4 hours" in shown(window)
    assert window.view.consultation().visit.decision is None


def test_a_limit_in_the_wrong_unit_is_refused_and_the_rest_is_saved(window):
    page = settings_page(window)
    page.unit.set_value(Unit.MG_FEU)
    write(page.limit, "500")
    write(page.name, "Example Clinic")
    assert "lies between 0.1 and 1" in shown(window)
    clinic = load_settings().clinic
    assert (clinic.name, clinic.laboratory.own_limit) == ("Example Clinic", None)


def test_the_chosen_language_is_spoken_after_a_restart(key_store, launch):
    settings_page(launch()).language.set_value("es")
    window = launch()
    press("\nn67\nminnsnnnssnns")
    assert "Ultrasonido en un máximo de 4 horas" in shown(window)


def test_damaged_settings_are_announced_and_kept(key_store, launch, home):
    home.mkdir()
    settings_file().write_text('{"clinic": {"name": "Example Cl')
    window = launch()
    assert "the usual D-dimer limits apply" in shown(window)
    write(settings_page(window).name, "Example Clinic")
    assert "Example Cl" in (home / "settings.damaged.json").read_text()
    assert "the usual D-dimer limits apply" not in shown(window)


def test_a_limit_does_not_outlive_its_unit(window):
    page = settings_page(window)
    page.unit.set_value(Unit.NG_FEU)
    write(page.limit, "400")
    page.unit.set_value(Unit.NG_DDU)
    assert load_settings().clinic.laboratory.limit(Unit.NG_DDU) == 230
