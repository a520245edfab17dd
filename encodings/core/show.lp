% Everything that the engine reads.

#show.
#show holds/1.
#show blocked/1.
#show deadly/1.

#show start/1.
#show goal/1.
#show room/2.
#show flaw/3.

#show move/3.
#show barred/2.
#show stealthy/1.
#show gains/2.
#show gains/4.
#show loses/2.
#show loses/4.
#show counter/3.
#show spends/4.
#show refills/4.
