apiVersion: garden.example.com/v1
kind: Greenhouse
metadata:
  name: kitchen-garden
spec:
  climate:
    minCelsius: 16  # tomatoes stop growing below this
    maxCelsius: 27
  beds:
    - name: south
      crop: Tomato
