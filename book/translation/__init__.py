"""How the English sources and the PO files in translations/ become another edition."""
