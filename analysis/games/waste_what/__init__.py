"""What the analysis knows of Waste What?"""
