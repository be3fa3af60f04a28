# $(call wb_remember,FILE,TEXT) is FILE, which is rewritten whenever TEXT changes. As a
# prerequisite, it rebuilds a target after a change of make variables.
wb_remember = $(eval wb_text_of_$(1) := $$(strip $$(2)))$(eval $(call wb_remember_rule,$(1)))$(1)
define wb_remember_rule
wb_goal := $$(.DEFAULT_GOAL)
ifneq ($$(wildcard $(1))$$(strip $$(file <$(1))),$(1)$$(wb_text_of_$(1)))
.PHONY: $(1)
endif
$(1):
	@mkdir -p $$(@D)
	@printf '%s\n' '$$(subst ','\'',$$(wb_text_of_$(1)))' > $$@
.DEFAULT_GOAL := $$(wb_goal)
endef
