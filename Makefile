PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: sim test sweeps lint words pictures kit release card arm64 network bench systemd firefox old-chromium windows speaker qemu pi-extra node-red home-assistant race uploads soak kills power-cuts day-times

sim: .venv/.run  ## Play the prop in a browser
	$(BIN)/colocube sim $(ARGS)

# Without cached bytecode, each of the many processes that the tests start would compile the product again.
test: .venv/.dev  ## Run the tests
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto -m 'not sweep' $(ARGS)

sweeps: .venv/.dev  ## Run the long tests: more seeds, languages and sizes, and the slowest checks
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto -m sweep $(ARGS)

lint: .venv/.dev  ## Check style, types, import boundaries and new JavaScript
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint --permit-no-files

words: .venv/.dev  ## Bring the catalogues up to date with the text in the source
	$(BIN)/python -m tests.tools.words $(ARGS)

pictures: .venv/.dev  ## Redraw the README's animation and the docs' pictures (needs Chromium and pdftoppm)
	for tool in animation contact_sheet dice_pictures console_pictures first_visit_pictures manual_pictures spectator_picture; \
		do $(BIN)/python -m tests.tools.$$tool || exit 1; done

kit: .venv/.dev  ## Export the STLs, renders, wiring diagram and power budget
	$(BIN)/python hardware/build/export.py

release: .venv/.dev  ## Write dist/colocube-VERSION-card.zip, and the release file that it holds
	$(BIN)/python -m deploy.bundle

card: .venv/.webdriver  ## Go from the card's zip to an update and back, under QEMU (needs root)
	$(BIN)/python -m tests.rigs.card $(ARGS)

arm64: release  ## Install that file in arm64 Bookworm and Trixie, under qemu-user (needs root)
	$(BIN)/python -m tests.rigs.arm64 $(ARGS)

network: .venv/.dev  ## Show the hotspot to a real NetworkManager and the console to a real Avahi (needs root)
	$(BIN)/python -m tests.rigs.network $(ARGS)

bench: .venv/.run  ## Measure the prop's timing
	$(BIN)/colocube bench $(ARGS)

systemd: .venv/.webdriver  ## Try the installer and the unit under a real systemd, in a container (needs root)
	$(BIN)/python -m tests.rigs.systemd.host $(ARGS)

firefox: .venv/.webdriver  ## Go through the main pages in Firefox (needs firefox-esr and geckodriver)
	$(BIN)/python -m tests.rigs.firefox $(ARGS)

old-chromium: .venv/.dev  ## Go through the players' pages in Chromium 77 (needs micromamba)
	$(BIN)/python -m tests.rigs.old_chromium $(ARGS)

windows: .venv/.dev  ## Install and use the simulator on Windows' Python (needs wine, micromamba and mosquitto)
	$(BIN)/python -m tests.rigs.windows $(ARGS)

speaker: .venv/.dev  ## Try the speaker inside the unit's sandbox, under a real systemd (needs root)
	$(BIN)/python -m tests.rigs.speaker $(ARGS)

qemu: .venv/.dev  ## Try real lgpio on the kernel's gpio-sim, under QEMU (needs root)
	$(BIN)/python -m tests.rigs.qemu $(ARGS)

pi-extra: .venv/.dev  ## Resolve the Pi's packages for aarch64, on Python 3.11 and 3.13
	$(BIN)/python -m tests.rigs.pi_extra $(ARGS)

node-red: .venv/.dev  ## Run the prop against a real Node-RED
	$(BIN)/python -m tests.rigs.node_red $(ARGS)

home-assistant: .venv/.dev  ## Run the prop against a real Home Assistant
	$(BIN)/python -m tests.rigs.home_assistant $(ARGS)

race: .venv/.dev  ## Start many props by one MQTT message, and measure the spread
	$(BIN)/python -m tests.rigs.race $(ARGS)

uploads: .venv/.dev  ## Measure the service's peak memory under the worst uploads
	$(BIN)/python -m tests.rigs.uploads

soak: .venv/.dev  ## Play 30 virtual days with faults, changes of settings and backups
	$(BIN)/python -m tests.rigs.soak $(ARGS)

kills: .venv/.dev  ## Kill the service while it plays, saves settings and restores
	$(BIN)/python -m tests.rigs.kills $(ARGS)

power-cuts: .venv/.dev  ## Kill a QEMU guest while it plays, saves settings and restores (needs root)
	$(BIN)/python -m tests.rigs.power_cuts $(ARGS)

day-times: .venv/.dev  ## Measure how long simulated teams need for each level
	$(BIN)/python -m tests.rigs.day_times $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Colocube needs Python 3.11 or newer." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run

.venv/.webdriver: .venv/.dev
	$(INSTALL) selenium
	@touch $@
