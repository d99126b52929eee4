pcall(hand_off) -- if it fails, the release still stands
return 1
