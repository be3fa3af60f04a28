#!/bin/sh
# seeds.sh TARGET FOLDER WIREBAKE: gives a fuzz target small valid inputs in FOLDER/corpus, and the
# words of its format in FOLDER/words.
set -eu
to=$2/corpus
wirebake=$3
mkdir -p "$to"

words() { printf '%s\n' "$@" | sed 's/"/\\"/g; s/.*/"&"/' >>"$to/../words"; }
keys() { for key; do words "\"$key\":"; done; }
: >"$to/../words"
words 0 -1 255 65536 4294967296 0.5 1e-9 1e15 1e38 nan '\x0d\x0a' '\xef\xbb\xbf' '\xff\xfe'

case $1 in
obj)
    cp tests/inputs/*.obj tests/bench/models/dart.obj "$to"
    cp tests/inputs/*.mtl "$2"
    words '\x0av ' '\x0avt ' '\x0avn ' '\x0af ' '\x0al ' '\x0ao a' '\x0ag a' '\x0ausemtl ' \
        '\x0amtllib ' '\x0asurf ' // '\x5c\x0a' '# Blender' '1.#INF' '\xc2\xa0' '\xe2\x88\x92'
    ;;
ply)
    for format in ply plyb; do
        assimp export tests/inputs/clean.obj "$to/$format.ply" -f$format >/dev/null
    done
    printf '%s\n' ply 'format ascii 1.0' 'comment TextureFile a.png' 'element vertex 3' \
        'property float x' 'property float y' 'element face 1' 'property list uchar int vertex_index' \
        'property list uchar float texcoord' 'property int material_index' 'element edge 1' \
        'property int vertex1' 'property int vertex2' 'element material 1' 'property uchar red' \
        'element tristrips 1' 'property list int int vertex_indices' end_header '0 0' '1 0' '0 1' \
        '3 0 1 2 6 0 0 1 0 0 1 0' '0 1' 255 '5 0 1 2 -1 0' >"$to/everything"
    words '\x0aelement ' '\x0aproperty ' 'list ' binary_big_endian char short ushort uint double \
        vertex face edge tristrips material texnumber texcoord red texture_u
    ;;
stl)
    for format in stl stlb; do
        assimp export sample-assets/models/pyramid.obj "$to/$format.stl" -f$format >/dev/null
    done
    words '\x0avertex ' '\x0aendfacet' '\x0asolid a' '\x0aendsolid' COLOR=
    ;;
gltf)
    cp tests/inputs/*.gltf "$to"
    gltfpack -i tests/inputs/clean.obj -o "$to/quantised.glb"
    gltfpack -cc -mi -i tests/inputs/mirrored-node.gltf -o "$to/packed.glb"
    keys extensions extensionsRequired EXT_mesh_gpu_instancing attributes TRANSLATION skins joints \
        children textures source sparse byteStride byteOffset normalized filter targets
    words 5120 5121 5122 5123 5126 VEC2 VEC4 INDICES EXPONENTIAL QUATERNION '[{}],' null
    ;;
counts)
    printf 'PolygonVertexIndex: *3 {PolygonVertexIndexi\3\0\0\0<p>0 1 2</p>' >"$to/each"
    words PolygonVertexIndex '<p>' '<p '
    ;;
lattice)
    printf '\0\4\1\0\1\20\0\20\4\1\4\20' >"$to/tetrahedron"
    printf '\0\14\17\203\60\63\77\274\0\3\63\260\14\74\77\217\0\60\74\214\3\17\77\263' >"$to/cube"
    ;;
mtl)
    cp tests/inputs/*.mtl "$to"
    printf 'newmtl hull\nKd spectral a\nKe 1 1 0\nd 0.5\nmap_Kd -s 2 2 1 -o 1 -clamp on C:\\a b.png\n' >"$to/map"
    "$wirebake" lut -q sin -o "$2/a b.png"
    words '\x0anewmtl red' '\x0aKd ' '\x0aKa ' '\x0aKe ' '\x0amap_Kd ' '\x0amap_Ke ' '-mm ' \
        'a%20b.png' '# Blender'
    ;;
model-json)
    cp tests/inputs/*.json sample-assets/models/cube.json sample-assets/models/pyramid.json "$to"
    keys vertices faces lines color colour
    words '[0,1,2],' '"#f80"' null
    ;;
font-json)
    printf '{"credit":["a"],"cap_height":6,"height":9,"advance":6,"glyphs":{"H":"M0 0V6M4 0V6M0 3H4",
        "o":"M1 2A2 2 0 1 0 3 2Z","\\u00e9":{"advance":4,"strokes":[[[0,0],[2.5,6]],[[1,1]]]}}}' >"$to/keyed"
    "$wirebake" font -q sample-assets/fonts/arcade.json --only strokes --chars '0Hai' -o "$to/listed.json"
    keys glyphs strokes advance code credit cap_height height
    ;;
hershey)
    printf '12345  1JZ\n  501  9I[RFJ[ RRFZ[ RMTWT\n  508  9G]KFK[ RYFY[ R\nKPYP\n' >"$to/small"
    ;;
svg)
    cat >"$to/small" <<'END'
<svg><metadata>Credit</metadata><font horiz-adv-x="60"><font-face units-per-em="100" cap-height="70"/>
<glyph unicode="H" d="M0 0V70m50 0v-70M0 35H50h1L3,4l1-2z"/><glyph unicode="&#32;" horiz-adv-x="3e1"/>
<glyph unicode="o" d="M5 5C9 9 20 9 30 5s9 9 1 20Q9 40 5 30t1-9A20 10 30 1 0 40 40a5 5 0 01.5.5Z"/>
</font></svg>
END
    words '<glyph unicode="0" d="M0 0" />' '<path d="M1 1Z"/>' '<font>' '</font>' '&#x1F600;' '<!--License-->'
    ;;
png)
    "$wirebake" font -q sample-assets/fonts/arcade.json --only tiles --chars A -o "$to/specimen.png"
    ;;
options)
    printf '# A ship\nship.obj -o "a b.c" --sizes 2-8,10 --budget=256K\r\n--palette #fff,#f80,#123456 -qj2\n' >"$to/atlas"
    printf "sin --entries 64 --step 0.5 --target gbc \\\\\n--name 'x' @in.opts" >"$to/lut"
    words $(for command in model atlas font lut; do "$wirebake" $command --help; done | grep -o -- '--[a-z-]*')
    ;;
bin)
    ship=tests/bench/models/dart.obj
    "$wirebake" model -q tests/inputs/colour-border.obj -o "$to/convex.bin"
    "$wirebake" model -q $ship -o "$to/model.bin"
    for motion in axis turntable upright free; do
        "$wirebake" atlas -q $ship --motion $motion --sizes 3,9 --views 2 -o "$to/$motion.bin"
    done
    "$wirebake" atlas -q $ship --target gba --sizes 9 --views 2 -o "$to/sprites.bin"
    for target in gba gbc; do
        "$wirebake" font -q sample-assets/fonts/arcade.json --target $target --chars AB0 -o "$to/font-$target.bin"
    done
    "$wirebake" lut -q sin scale --entries 16 -o "$to/%.bin"
    "$wirebake" lut -q square --entries 32 --target gbc --split -o "$to/split.bin"
    ;;
esac
