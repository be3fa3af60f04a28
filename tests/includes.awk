# Fails on an #include that points against the design: a folder of tools/ may use those in earlier
# layers, formats/ and examples/ use none, and formats/ uses only freestanding headers.
BEGIN {
    count = split("base; asset mesh; raster; model atlas font lut emit dump; cli", layers, ";")
    for (layer = 1; layer <= count; layer++)
        for (i = split(layers[layer], folders, " "); i > 0; i--)
            layer_of[folders[i]] = layer
}

function refuse(reason) {
    printf "%s:%d: error: %s\n", FILENAME, FNR, reason >"/dev/stderr"
    failed = 1
}

/^#[ ]*include/ && FILENAME !~ /^tests\// {
    split(FILENAME, own, "/")
    header = $0
    gsub(/^[^"<]*["<](\.\.\/)*(tools\/)?|[">].*/, "", header)
    split(header, used, "/")
    home = own[1] == "tools" ? own[2] : own[1]
    if (own[1] == "tools" && !(home in layer_of))
        refuse("tools/" home " has no layer in tests/includes.awk")
    else if (used[1] == "tests" || used[1] == "examples" ||
             (used[1] in layer_of && used[1] != home && (own[1] != "tools" || layer_of[used[1]] >= layer_of[home])))
        refuse(home " may not include " header)
    else if (home == "formats" && /</ && header !~ /^(limits|std(bool|def|int))\.h$/)
        refuse("formats has no libc, so it may not include " header)
}

END { exit failed }
