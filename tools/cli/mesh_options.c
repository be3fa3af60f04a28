// The options of every command that reads a model.
#include "cli/command.h"
#include "mesh/mesh.h"

// In the order of their enums.
static const char *const axes[] = {"auto", "x", "y", "z", "-x", "-y", "-z", nullptr};
static const char *const color_spaces[] = {"auto", "srgb", "linear", nullptr};

#define AT(field) offsetof(struct mesh_options, field)

const struct option mesh_option_table[] = {
    {"up", OPTION_CHOICE, AT(up), .help = "The source's up axis [what the file says, or y]",
     .choices = axes},
    {"forward", OPTION_CHOICE, AT(forward), .help = "Where its nose points [z, or -y if z is up]",
     .choices = axes},
    {"color-space", OPTION_CHOICE, AT(color_space),
     .help = "Of its material and vertex colours [auto]", .choices = color_spaces},
    {"object", OPTION_TEXTS, AT(objects), "NAME", "Keep only this part; repeat for more [all]"},
    {"keep-origin", OPTION_FLAG, AT(keep_origin),
     .help = "Turn about the source's origin, not the model's centre"},
    {0},
};
