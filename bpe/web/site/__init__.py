"""What all features share: the session, security, forms, assets and error pages."""
