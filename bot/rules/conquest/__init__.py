"""A campaign's map and its turns. The procedure is Umpire's own, and no publisher's."""
