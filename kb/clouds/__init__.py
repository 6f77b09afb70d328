"""Li Deyi's normal cloud model: concepts, their generators, cloud rules and evidence."""
