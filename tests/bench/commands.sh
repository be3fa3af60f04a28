#!/bin/sh
# commands.sh WIREBAKE MEASURE MAKE_MESH FOLDER: times every command, input format and output form
# on a small input, a usual one and ten times that.
set -eu
wirebake=$1 measure=$2 make_mesh=$3 samples=$PWD/sample-assets
mkdir -p "$4"
cd "$4"

time_of() {
    name=$1
    shift
    "$measure" "host.$name" 3 "$wirebake" "$@" -q | grep -v '\.wall '
}

for faces in 100 300 3000; do
    "$make_mesh" ship $faces >ship.obj
    time_of model.$faces model ship.obj -o model.bin
    time_of atlas.$faces atlas ship.obj -o atlas.bin
    time_of atlas_gba.$faces atlas ship.obj --target gba -o sprites.bin
    for form in h s png html json obj; do
        time_of model_to_$form.$faces dump model.bin -o "out.$form"
    done
done

for faces in 300 3000 30000; do
    "$make_mesh" ship $faces >ship.obj
    time_of read_obj.$faces model ship.obj --hide none
    for format in glb gltf fbx:fbxa dae ply stl 3ds; do
        case $format in *:*) exporter=-f${format#*:} ;; *) exporter= ;; esac
        assimp export ship.obj "ship.${format%:*}" -tri $exporter >/dev/null
        time_of "read_${format%:*}.$faces" model "ship.${format%:*}" --hide none
    done
done

for budget in 32K 320K 3200K; do
    "$wirebake" atlas -q "$samples/models/talon.obj" --budget $budget -o atlas.bin
    for form in c s asm png html json; do
        time_of atlas_to_$form.$budget dump atlas.bin -o "sheet.$form"
    done
done

for height in 7 22 48; do
    time_of font_json.$height font "$samples/fonts/arcade.json" --height $height -o font.h
    time_of font_hershey.$height font /usr/share/hershey-fonts/futural.jhf --height $height -o font.h
done
for glyphs in 40 400 4000; do
    awk -v count=$glyphs 'BEGIN {
        print "<svg><font horiz-adv-x=\"80\"><font-face cap-height=\"90\"/>"
        for (i = 0; i < count; i++)
            printf "<glyph unicode=\"&#%d;\" d=\"M0 0V90C%d 90 %d 40 0 40L60 0\"/>\n",
                256 + i, 30 + i % 40, 30 + i % 37
        print "</font></svg>" }' >font.svg
    time_of font_svg.$glyphs font font.svg -o font.bin
    for form in png json; do
        time_of font_to_$form.$glyphs dump font.bin -o "specimen.$form"
    done
done
"$wirebake" atlas -q "$samples/models/talon.obj" --sizes 8,20,64 --views 8 -o atlas.bin
for size in 8 20 64; do
    "$wirebake" dump -q atlas.bin --pose 30,20,0 --size $size -o picture.png
    time_of font_png.$((8 * size + 16)) font picture.png -o picture.h
done
for entries in 256 4096 40960; do
    time_of lut_sin.$entries lut sin --entries $entries -o table.h
done

# A square with a noisy texture, which is a format that needs no tool to write.
printf 'mtllib square.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n' >square.obj
printf 'vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n' >>square.obj
printf 'newmtl a\nmap_Kd square.ppm\n' >square.mtl
for side in 64 1024 4096; do
    { printf 'P6 %s %s 255\n' $side $side && seq 20000000 | head -c $((3 * side * side)); } >square.ppm
    time_of model_texture.$side model square.obj
    time_of atlas_texture.$side atlas square.obj
done

mkdir -p batch
for count in 20 200; do
    rm -f batch/*
    for i in $(seq $count); do "$make_mesh" ship $((100 + i % 20 * 10)) >batch/ship$i.obj; done
    for command in model atlas; do
        "$measure" host.batch_$command.$count 1 "$wirebake" $command -q batch/*.obj -o 'batch/%.bin'
    done
done
