# Stands on PATH in front of a program, and then starts the real one. The gate sets the gate_ variables above.
# shellcheck shell=sh disable=SC2154

# Sets gate_rest to the list $1 without the item $2. The items are separated by $3.
gate_remove() {
  gate_rest=$3$1$3
  while :; do
    case $gate_rest in
    *"$3$2$3"*) gate_rest=${gate_rest%%"$3$2$3"*}$3${gate_rest#*"$3$2$3"} ;;
    *) break ;;
    esac
  done
  gate_rest=${gate_rest#"$3"}
  gate_rest=${gate_rest%"$3"}
}

gate_hide_probes() {
  gate_remove "$NODE_OPTIONS" "$gate_preload" ' '
  if [ -n "$gate_rest" ]; then NODE_OPTIONS=$gate_rest; else unset NODE_OPTIONS; fi
  gate_remove "$PYTHONPATH" "$gate_python" :
  if [ -n "$gate_rest" ]; then PYTHONPATH=$gate_rest; else unset PYTHONPATH; fi
}

# A version manager's own shim looks the program up on PATH again, and must not find this one.
gate_remove "$PATH" "$gate_shims" :
PATH=$gate_rest

case $gate_program in
go | cargo)
  case " $* " in
  *' test '* | *' t '*)
    gate_hide_probes
    exec "$gate_node" "$gate_folder/$gate_program.cjs" "$@"
    ;;
  esac
  ;;
node)
  # A script that sets NODE_OPTIONS drops the preload. Under Node's permission model it could not be read.
  gate_remove "$NODE_OPTIONS" "$gate_preload" ' '
  case " $gate_rest $* " in
  *' --permission '* | *' --experimental-permission '*) gate_hide_probes ;;
  *) export NODE_OPTIONS="$gate_preload${gate_rest:+ $gate_rest}" ;;
  esac
  ;;
docker* | podman*)
  # A container may be given these variables, and does not have the files that they name.
  gate_hide_probes
  ;;
*)
  # A script that sets PYTHONPATH drops the pytest plugin.
  gate_remove "$PYTHONPATH" "$gate_python" :
  export PYTHONPATH="$gate_python${gate_rest:+:$gate_rest}"
  ;;
esac
exec "$gate_program" "$@"
