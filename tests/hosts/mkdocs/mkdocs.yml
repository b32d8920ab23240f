site_name: Notes
site_url: !ENV SITE_URL
theme:
  name: material
  font: false
  palette:
    scheme: slate
  features:
    - navigation.instant
extra_javascript:
  - mixture-density.js
