import cv2

# As the command does. The arrays are small, so more threads would only crowd the other tests.
cv2.setNumThreads(1)
