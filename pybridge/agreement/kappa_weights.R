function(scheme, k) {
  distance <- abs(outer(seq_len(k), seq_len(k), "-")) / max(k - 1, 1)
  1 - switch(scheme, identity = sign(distance), linear = distance, quadratic = distance^2)
}
