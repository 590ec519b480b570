worker: umpire run
