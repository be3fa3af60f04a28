// The checkout's sources as words for the shell, and a command for a small asset of each kind.
#ifndef SUPPORT_SAMPLES_H
#define SUPPORT_SAMPLES_H

#define SAMPLE_SHIP "\"$SOURCE/sample-assets/models/arrow.obj\""
#define SAMPLE_FONT "\"$SOURCE/sample-assets/fonts/arcade.json\""
#define TALON "\"$SOURCE/sample-assets/models/talon.obj\""
#define CUBE "\"$SOURCE/sample-assets/models/cube.obj\""
#define BALL "\"$SOURCE/tests/bench/models/ball.obj\""
#define CRUISER "\"$SOURCE/tests/bench/models/cruiser.obj\""
#define DART "\"$SOURCE/tests/bench/models/dart.obj\""
#define FIGHTER "\"$SOURCE/tests/bench/models/fighter.obj\""
#define INPUTS "\"$SOURCE/tests/inputs\""

// Writes plain.obj: the ball in one colour.
#define MAKE_PLAIN_BALL "grep -v mtl " BALL " >plain.obj"

struct sample_asset {
    const char *kind, *command;
};

// The atlas takes more than one bank on the GBC.
static const struct sample_asset sample_assets[] = {
    {"model", "wirebake model -q " SAMPLE_SHIP},
    {"atlas", "wirebake atlas -q " SAMPLE_SHIP " --sizes 5,24 --views 160"},
    {"font", "wirebake font -q " SAMPLE_FONT},
    {"lut", "wirebake lut -q sin"},
};

#endif
