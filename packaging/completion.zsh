#compdef cere
local -a candidates=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}")"})
candidates=(${candidates/$'\t'/:})
_describe cere candidates || _files
