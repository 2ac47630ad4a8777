"""Fire missions: who may spot and fire, volleys and their results."""
