; The parts of start-up that C cannot express: fixed addresses, the order of areas, the stack and
; the saving of registers. The rest is in wb_gbc_start.c. A GBDK-2020 game leaves both out.

        .module wb_gbc_entry

STAT = 0xFF41
STAT_BUSY = 2
DMA = 0xFF46
ROM_BANK = 0x2000
STACK_TOP = 0xE000

_shadow_OAM == 0xC000
_wb_gbc_oam == _shadow_OAM
_wb_gbc_copy_oam == 0xFF80
__current_bank == 0xFF90
__shadow_OAM_base == 0xFF92

        .area _HEADER (ABS)
        .org 0x40
        jp vblank

        .org 0x68               ; Between the interrupt vectors and the header.
start:  di
        ld sp, #STACK_TOP
        jp _wb_gbc_start        ; Its argument is what the boot ROM left in A.

vblank: push af
        push bc
        push de
        push hl
        call _wb_gbc_on_vblank
        pop hl
        pop de
        pop bc
1$:     ldh a, (STAT)           ; The interrupted code may have just found VRAM free.
        and #STAT_BUSY
        jr nz, 1$
        pop af
        reti

; Copies page A to OAM. It runs in high RAM, which the CPU can reach during those 160 M-cycles.
copy_oam:
        ldh (DMA), a
        ld a, #40
1$:     dec a
        jr nz, 1$
        ret
copy_oam_end:

; SDCC calls a __banked function through this, with its address in HL and its bank in E.
___sdcc_bcall_ehl::
        ldh a, (__current_bank)
        push af
        ld a, e
        ldh (__current_bank), a
        ld (ROM_BANK), a
        call ___sdcc_call_hl
        push hl                 ; The result may be in any register, so all are kept.
        push af
        ldhl sp, #5
        ld a, (hl)
        ldh (__current_bank), a
        ld (ROM_BANK), a
        pop af
        pop hl
        add sp, #2
        ret

        .org 0x100
        nop
        jp start

        .macro copy to, from, size
        ld de, #to
        ld bc, #from
        ld hl, #size
        push hl
        call _memcpy
        .endm

; The linker lays areas out in the order that it first meets them.
        .area _HOME
        .area _CODE
        .area _CODE_0
        .area _INITIALIZER
        .area _GSINIT
_wb_gbc_fill_ram::              ; SDCC adds the code that sets local statics.
        copy _wb_gbc_copy_oam, copy_oam, copy_oam_end-copy_oam
        copy s__INITIALIZED, s__INITIALIZER, l__INITIALIZER
        .area _GSFINAL
        ret
        .area _DATA
        .area _INITIALIZED
