# example.sh NAME: builds examples/NAME against the installed package, and runs it.
source "$(dirname "$0")/common.sh"
name=$1
build=$work/$name
program=$build/${name//_/-}

build() {
  local warnings="-Wall -Wextra -Wpedantic -Wshadow -Werror"
  configure "$root/examples/$name" "$build" -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CXX_FLAGS="$warnings" \
    $(without CLI11 nlohmann_json) "$@"
  cmake --build "$build"
  cd "$build"
}

# Every line that names Baton is marked, and they are about ten.
check_marks() {
  local source=$root/examples/$name/main.cpp
  ! grep -E 'baton(::|/)' "$source" | grep -v '// Baton$' || fail "those lines are not marked"
  (($(grep -c '// Baton$' "$source") <= 11)) || fail "Baton takes more than about ten lines"
}

# eventually WHAT COMMAND...: repeats the command, while the program runs, until it succeeds.
eventually() {
  local deadline=$((SECONDS + 120))
  until "${@:2}"; do
    kill -0 "$running" 2>/dev/null || fail "$name ended before $1"
    ((SECONDS < deadline)) || fail "gave up waiting until $1"
    sleep 0.2
  done
}

# The scene is the middle of the screen, where there is no panel.
capture() {
  ffmpeg -v error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 screen.png \
    -frames:v 1 -vf crop=300:340:330:80 scene.png
}
shows_scene() { capture && is_colourful scene.png; }
has_moved() { shows_scene && ! cmp -s scene.png first.png; }
shows_timings() { # A long, level run in the colour of the CPU or of CUDA.
  capture && pixels screen.png | awk '{ run = /232 168  76|122 200  96/ ? run + 1 : 0 }
                                      run > 30 { found = 1 } END { exit !found }'
}

# Starts the program on a display of its own, and waits for a picture that moves.
open_window() {
  trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
  mkfifo display
  Xvfb -displayfd 3 -screen 0 960x540x24 -nolisten tcp -noreset 3>display &
  DISPLAY=:$(head -n 1 display)
  export DISPLAY
  "$program" &
  running=$!
  eventually "it shows a picture" shows_scene
  cp scene.png first.png
  eventually "the picture moves" has_moved
}

close_window() {
  xdotool mousemove 900 300 getmouselocation --shell | sed -n 's/^WINDOW=//p' |
    xargs -I ID xdotool windowfocus --sync ID key Escape
  timeout 60 tail --pid="$running" -s 0.1 -f /dev/null || fail "Esc does not end $name"
  wait "$running" || fail "$name ended with status $?"
}

case $name in
  scalar_products)
    build $(without OpenGL glfw3 glm JPEG PNG)
    "$program"
    ! grep -E 'GL|glfw|imgui' build.ninja || fail "baton::compute brings those"
    ;;
  starter)
    build
    open_window
    close_window
    ;;
  heat)
    check_marks
    has_cuda || { echo "skipped: it needs the CUDA toolkit" && exit; }
    build
    if "$program" 300 2>errors; then
      is_colourful heat.png || fail "heat.png shows no plate"
    else
      [[ $? == 1 && ${BATON_REQUIRE_GPU:-0} == 0 ]] && grep -q '^heat: there is no GPU' errors ||
        fail "$(<errors)"
      echo "skipped: its run, as it said that there is no GPU"
    fi
    ;;
  *_host)
    check_marks
    build $(without glm JPEG PNG) # As baton::app would need.
    open_window
    [[ $name != glfw_host ]] || eventually "the timing panel has bars" shows_timings
    close_window
    ;;
  *) fail "there is no check for the example $name" ;;
esac
