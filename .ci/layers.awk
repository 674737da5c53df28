# Fails on an include that points up the layers of docs/architecture.md.
# Usage: awk -f .ci/layers.awk FILE...
BEGIN {
  # From the bottom. A folder of the engine may include itself and what comes before it.
  count = split("base geometry storage springs chains bodies pointer collision contacts solids liquids solvers step world", names)
  for (i = 1; i <= count; i++) level[names[i]] = i
}

function refuse(why) {
  printf "%s:%d: %s %s\n", FILENAME, FNR, header, why > "/dev/stderr"
  failed = 1
}

/^[ \t]*#[ \t]*include/ {
  header = $0
  sub(/^[^"<]*["<]/, "", header)
  sub(/[">].*/, "", header)
  depth = split(FILENAME, path, "/")
  home = path[depth - 1]
  target = header
  in_folder = sub(/\/.*/, "", target)
  is_ours = $0 ~ /"/ || target in level || target ~ /^(figure|scenes|src|\.\.)$/

  if (!is_ours || header == "jiggle.h") next
  if (header ~ /\.\./) {
    refuse("must be named from its layer's folder")
  } else if (home == "scenes") {
    if (in_folder && target != "base" && target != "figure" && header != "world/insides.h")
      refuse("is internal; a scene has jiggle.h, base, figure and world/insides.h")
  } else if (home == "figure") {
    if (target != "base" && target != "figure" && header !~ /^world\/(insides|director)\.h$/)
      refuse("is internal; figures have jiggle.h, base, world/insides.h and world/director.h")
  } else if (!(home in level)) {
    refuse("is included from a folder that is no layer")
  } else if (!(target in level) || level[target] > level[home]) {
    refuse("lies above " home)
  }
}

END { exit failed }
